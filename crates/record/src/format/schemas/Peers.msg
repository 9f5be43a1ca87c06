# The others in a shared world, at the instant of the next still.
Peer[] peers
