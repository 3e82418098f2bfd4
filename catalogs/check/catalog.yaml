# Worst first. What could not be judged comes last, so that it hides no finding.
stages: [runs, tests, source, settings, unjudged]
