"""From text to tokens. `tokenizing` is the way in, and `stream` what comes out."""
