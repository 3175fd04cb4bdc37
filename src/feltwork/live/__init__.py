"""One game that goes on from hand to hand, at the pace of the people in it."""
