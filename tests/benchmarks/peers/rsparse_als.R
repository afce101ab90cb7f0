# Fits rsparse's implicit ALS. Its arguments and output are those of implicit_als.py.

suppressMessages(library(rsparse))
lgr::get_logger("rsparse")$set_threshold("error")
words <- commandArgs(trailingOnly = TRUE)
rows <- read.delim(words[1], header = FALSE)
given <- as.numeric(words[3:8])
options(rsparse_omp_threads = as.integer(given[6]))
weights <- given[3] * (1 + given[5] * log(rows$V3))
matrix <- Matrix::sparseMatrix(rows$V1, rows$V2, x = weights, index1 = FALSE)

set.seed(0)
model <- WRMF$new(rank = given[1], lambda = given[4], dynamic_lambda = FALSE, precision = "float")
seconds <- system.time(users <- model$fit_transform(matrix, n_iter = given[2], convergence_tol = -1))
writeBin(c(t(float::dbl(users)), float::dbl(model$components)), words[2], size = 4)
cat(sprintf('{"seconds": %f}\n', seconds[["elapsed"]]))
