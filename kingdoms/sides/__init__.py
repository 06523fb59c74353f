"""The forms and views of sides and settlements whose stats are typed."""
