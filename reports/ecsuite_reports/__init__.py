"""The site, history, comparison and exports of ecsuite's result files."""
