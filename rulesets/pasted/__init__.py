"""Reading a sheet that someone typed or exported. All it knows of a ruleset is what the sheet's fields say."""

from rulesets.pasted.reading import LARGEST_SHEET, fill_in, read, remarks
from rulesets.pasted.result import Pasted, Reading

__all__ = ["LARGEST_SHEET", "Pasted", "Reading", "fill_in", "read", "remarks"]
