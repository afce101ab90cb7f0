# Fits recosystem, which wraps LIBMF. Usage: TRAINING TEST FACTORS EPOCHS PENALTY RATE THREADS.
# Prints the fit's seconds and the RMSE.

library(recosystem)
words <- commandArgs(trailingOnly = TRUE)
training <- read.delim(words[1], header = FALSE)
test <- read.delim(words[2], header = FALSE)
given <- as.numeric(words[-(1:2)])
settings <- list(dim = given[1], niter = given[2], costp_l2 = given[3], costq_l2 = given[3],
                 lrate = given[4], nthread = given[5], verbose = FALSE)

model <- Reco()
rows <- data_memory(training$V1, training$V2, training$V3)
seconds <- system.time(model$train(rows, opts = settings))[["elapsed"]]
predicted <- model$predict(data_memory(test$V1, test$V2), out_memory())
predicted <- pmin(pmax(predicted, min(training$V3)), max(training$V3))
cat(sprintf('{"seconds": %f, "score": %f}\n', seconds, sqrt(mean((predicted - test$V3)^2))))
