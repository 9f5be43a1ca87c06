# A point p of the design frame lies at origin + position + rotation * p.
float32[3] position
float32[4] rotation  # Quaternion, xyzw
