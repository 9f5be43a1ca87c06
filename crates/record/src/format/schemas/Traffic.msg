# The road users within 250 m who are not simulated vehicles. It holds until the next.
float64 time  # Simulated
float64[3] origin
uint8 brake_lights  # How they show the strength of braking: 0 not at all, 1 by intensity, 2 by shape
User[] users
