uint32 id
uint32 look  # A random number that chooses its model and colors
float32[3] position  # Of the ground under its middle, from the origin, m
float32 travel  # How far it has come, m
int16[4] rotation  # A quaternion, xyzw, times 32767
uint16[3] size  # Length, width and height, cm
int16[3] velocity  # cm/s
int16 curvature  # Of its path, 1/km, positive to the left
uint8 life  # It changes when the user is put somewhere else
uint8 kind  # 0 car, 1 van, 2 truck, 3 bus, 4 motorcycle, 5 bicyclist, 6 pedestrian
uint8 braking  # dm/s^2
int8 signal  # 1 left, -1 right
bool is_hit
