"""What every stage speaks of: settings, submissions, and the record of a scan."""

DISTRIBUTION = "coursework-detector"  # the name under which this package is installed
