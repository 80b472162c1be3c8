# REMARK: a bootstrap interval for the mean.
zz_bootstrap <- function(zz_values, zz_rounds) {
  zz_means <- numeric(zz_rounds)
  for (zz_i in seq_len(zz_rounds)) {
    zz_drawn <- sample(zz_values, replace = TRUE)
    zz_means[zz_i] <- mean(zz_drawn)
  }
  quantile(zz_means, c(0.025, 0.975)) # REMARK: the middle 95%
}

zz_describe <- function(zz_bounds, zz_claim) {
  if (zz_claim < zz_bounds[1] || zz_claim > zz_bounds[2]) {
    "The claim is rejected"
  } else {
    "The claim is plausible"
  }
}

set.seed(42)
zz_heights <- c(171, 165, 180, 158, 175, 169, 183)
zz_interval <- zz_bootstrap(zz_heights, 2000)

cat("Lower:", round(zz_interval[1], 1), "\n")
cat("Upper:", round(zz_interval[2], 1), "\n")
print(zz_describe(zz_interval, 160))
