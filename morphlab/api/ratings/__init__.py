"""Speakers' ratings of a survey, read back and summed up."""

from morphlab.api.ratings.agreement import ordinal_alpha
from morphlab.api.ratings.prediction import Prediction
from morphlab.api.ratings.summary import Rated, Ratings, ratings

__all__ = ["Prediction", "Rated", "Ratings", "ordinal_alpha", "ratings"]
