# Fits rsparse's ALS for ratings, with biases. Usage: TRAINING TEST FACTORS ITERATIONS PENALTY THREADS.
# Prints the fit's seconds and the RMSE.

suppressMessages(library(rsparse))
lgr::get_logger("rsparse")$set_threshold("error")
words <- commandArgs(trailingOnly = TRUE)
training <- read.delim(words[1], header = FALSE)
test <- read.delim(words[2], header = FALSE)
given <- as.numeric(words[3:6])
options(rsparse_omp_threads = as.integer(given[4]))
center <- mean(training$V3)
size <- c(max(training$V1, test$V1), max(training$V2, test$V2)) + 1
matrix <- Matrix::sparseMatrix(training$V1, training$V2, x = training$V3 - center, dims = size, index1 = FALSE)

set.seed(0)
model <- WRMF$new(rank = given[1], lambda = given[3], dynamic_lambda = FALSE, feedback = "explicit",
                  with_user_item_bias = TRUE, precision = "float")
seconds <- system.time(users <- model$fit_transform(matrix, n_iter = given[2], convergence_tol = -1))
items <- t(float::dbl(model$components))
predicted <- center + rowSums(float::dbl(users)[test$V1 + 1, ] * items[test$V2 + 1, ])
predicted <- pmin(pmax(predicted, min(training$V3)), max(training$V3))
cat(sprintf('{"seconds": %f, "score": %f}\n', seconds[["elapsed"]], sqrt(mean((predicted - test$V3)^2))))
