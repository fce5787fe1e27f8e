# Trains a batch map with R's kohonen, and prints its figures as JSON.
# Usage: Rscript map_peer.R CELLS.f32 COLUMNS GRID_ROWS GRID_COLS EPOCHS

arguments <- commandArgs(trailingOnly = TRUE)
numbers <- as.integer(arguments[-1])
cells <- readBin(arguments[1], "double", n = file.size(arguments[1]) / 4, size = 4)
data <- matrix(cells, ncol = numbers[1], byrow = TRUE)
grid <- kohonen::somgrid(numbers[3], numbers[2], "hexagonal", neighbourhood.fct = "gaussian")

set.seed(1)
seconds <- system.time(
  map <- kohonen::som(data, grid, rlen = numbers[4], mode = "batch", keep.data = FALSE,
                      radius = c(ceiling(max(numbers[2:3]) / 8), 1))
)[["elapsed"]]
megabytes <- sum(gc()[, 6])

prototypes <- map$codes[[1]]
lengths <- rowSums(prototypes^2)
errors <- apply(data, 1, function(row) {
  two <- order(lengths - 2 * prototypes %*% row)[1:2]
  c(sum((row - prototypes[two[1], ])^2), dist(grid$pts[two, ]) > 1.2)
})
cat(sprintf('{"seconds":%f,"megabytes":%f,"qe":%f,"te":%f}\n',
            seconds, megabytes, mean(errors[1, ]), mean(errors[2, ])))
