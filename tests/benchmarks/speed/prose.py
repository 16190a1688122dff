"""What the benchmark's players write."""

PROSE = ('She *leans in*, and the rail creaks. "**Now**," she says, as the bell rings twice over the water. ' * 6)[:588]
SLOWEST_PROSE = ">a\n" * 6600
