# Worst first. What could not be judged comes last, so that it hides no finding.
stages: [failing, source, hiding, tests, settings, holding, unjudged]
