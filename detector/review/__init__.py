"""What people do with a scan's results: mark them, hide the names in them, and make a case."""
