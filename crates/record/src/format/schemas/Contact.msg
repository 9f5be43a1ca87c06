float32[3] point
float32[3] force  # Of the ground on the wheel
float32 grip_used  # The tire slides from 1 on
float32 slip_speed
float32 water_depth
uint8 surface  # An index into the surfaces of the scene
bool touching
