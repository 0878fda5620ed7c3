test:
	python -m doctest upload.py
