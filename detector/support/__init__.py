"""What any program needs: arrays, hashing, a pool of workers, wording and safe writing."""
