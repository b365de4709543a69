# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  words:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      after_preposition: {confidence: 0.9761, interval: [0.956, 0.989], correct: 347, decisions: 355, kind_correct: 0, kind_decisions: 0, rule_hash: 301d0d293214, context_hash: a7dc7844fdea}
      status_to: {confidence: 0.8465, interval: [0.804, 0.883], correct: 267, decisions: 315, kind_correct: 140, kind_decisions: 153, rule_hash: 56244ea3ade3, context_hash: 378e233ea47e}
      knowledge_wh: {confidence: 0.6026, interval: [0.447, 0.744], correct: 23, decisions: 38, kind_correct: 21, kind_decisions: 26, rule_hash: fd4678c8d8b5, context_hash: a5905a96c625}
      it_that: {confidence: 0.6514, interval: [0.615, 0.686], correct: 447, decisions: 686, kind_correct: 0, kind_decisions: 0, rule_hash: a857d5e3afb2, context_hash: 7f7740e4612b}
      it_who: {confidence: 0.6538, interval: [0.391, 0.862], correct: 8, decisions: 12, kind_correct: 4, kind_decisions: 4, rule_hash: 64a8f46c1510, context_hash: 8e88bf11d32a}
      modal_to: {confidence: 0.9, interval: [0.685, 0.987], correct: 13, decisions: 14, kind_correct: 4, kind_decisions: 4, rule_hash: ee5000d064de, context_hash: 194c630d9c21}
      seems_that: {confidence: 0.75, interval: [0.376, 0.964], correct: 4, decisions: 5, kind_correct: 2, kind_decisions: 2, rule_hash: 9efeea48fae8, context_hash: ddfadae5289b}
      makes_it_modal: {confidence: 0.9, interval: [0.51, 1.0], correct: 4, decisions: 4, kind_correct: 2, kind_decisions: 2, rule_hash: f4700c6638fe, context_hash: 5cdbedeb12d5}
      time_to: {confidence: 0.875, interval: [0.439, 1.0], correct: 3, decisions: 3, kind_correct: 0, kind_decisions: 0, rule_hash: b72a9e739c7f, context_hash: 32d49fbf55e0}
