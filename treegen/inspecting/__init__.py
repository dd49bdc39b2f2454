"""See inside a tree file. These modules return plain data, and `views` lays it out as text."""
