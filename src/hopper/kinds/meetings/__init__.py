"""Meetings, from the notices in bills' records and in the chambers' own schedules."""
