"""The parts of the programs that play steps in ScummVM."""
