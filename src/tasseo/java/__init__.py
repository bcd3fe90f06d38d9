"""Reading Java: parsing, names, types, calls and program points."""
