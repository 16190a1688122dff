"""A rulebook's file as forms. The text is all that is stored, and it need not be a legal rulebook.

`from_schema` makes a `Shape` for each key of the format, worded by `words.toml`. A `Spot` is a shape with the value
that one draft has there. `drawing` makes a spot into HTML, the shapes read it back, and `writing` changes the text.
"""
