# Where a prop is from now on.
float64[3] origin
uint32 index  # Into the props of the scene
float32[3] velocity
Pose[] bodies  # One for each body, or one for them all, or none when it is out of sight
