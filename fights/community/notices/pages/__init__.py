"""The list of notices, the page for choosing where they go, and what a phone needs to install the site."""
