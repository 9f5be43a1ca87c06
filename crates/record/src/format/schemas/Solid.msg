# The convex hull of the points, grown by the radius.
float32 radius
Point[] points  # From the corner and the base, m
