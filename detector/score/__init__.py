"""From fingerprints to ranked, flagged and grouped pairs. `ranking` is the way in."""
