"""The pages on which a host sets the site up, and the icons and the stylesheet that come of them."""
