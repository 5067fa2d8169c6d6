ecsuite_data(ecsuite_reports reports/ecsuite_reports)
ecsuite_data(requirements.txt reports/requirements.txt)
