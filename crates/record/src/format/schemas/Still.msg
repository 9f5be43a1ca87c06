# One instant of a vehicle. Axes are east, north and up, in SI units. Points are offsets from the origin.
float64 time  # Simulated. It goes back in a rewind
float64[3] origin  # The center of mass of the main body
float32[3] velocity
float32[3] down  # The direction of gravity
Pose[] bodies  # In the order of the scene
Contact[] wheels
float32[3] center_of_mass  # Of the vehicle and all aboard
float32[3] force  # Weight and inertia, which the forces of the ground oppose
Point[] support  # The corners of the support polygon
Point[] balance_point  # Where the line of the force meets its plane. None in the air
float32 tip_margin  # 1 with that point centered, 0 on the edge, negative outside
float32 margin  # To a skid or a tip, whichever is nearer, smoothed as the phone shows it
float32[6] controls  # Throttle, front brake, rear brake, steer, lean, lean forward
float32 engine_speed
float32 impact  # The force on the hull over the weight
uint8 level  # How worrying the margin is: 0 safe, 1 caution, 2 danger
int8 gear
bool four_wheel_drive
bool helmet
bool belt
uint32[] empty_bodies  # Those of people who have been thrown off
