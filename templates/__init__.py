"""The report's Jinja templates, styles and scripts."""
