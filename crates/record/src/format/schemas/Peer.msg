float64[3] origin  # The center of mass of its main body
string name
uint32 kit  # One of the peers of the scene
uint32 jumps  # It changes when the peer is put somewhere else
float32[3] velocity
float32 headroom  # From the origin to its top, m
float32[3] controls  # Throttle, brake, steer
float32 slip  # The fastest that a tire slides, m/s
Pose[] bodies  # From the origin: one for each body, or one for them all
uint8 beam  # 0 off, 1 low, 2 high
bool helmet
bool is_ghost  # Its time stands still or runs back, and nobody can hit it
