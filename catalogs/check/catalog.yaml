# Worst first. What could not be judged comes last, so that it hides no finding.
stages: [failing, hiding, tests, source, holding, settings, unjudged]
