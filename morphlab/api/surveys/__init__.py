"""Acceptability surveys: choosing the sentences, and writing a page or a sheet for speakers with its key."""

from morphlab.api.surveys.items import Item, make_survey
from morphlab.api.surveys.page import survey_page
from morphlab.api.surveys.wording import SurveyWording
from morphlab.api.surveys.writing import write_survey

__all__ = ["Item", "SurveyWording", "make_survey", "survey_page", "write_survey"]
