"""How often `vet` objects to what applications adopted, and passes what was invented."""
