# 32 by 32 samples, a meter apart, row by row from the south-west. Rocks and buildings count as ground.
int32[2] corner  # East and north of the first sample, m
float64 base  # m
uint16[] heights  # Above the base, cm
uint8[] surfaces  # Indices into the surfaces of the scene
uint8[] water  # Depths, dm. Empty if all is dry
Solid[] solids  # Trunks, rocks and parts of buildings whose middle lies here
