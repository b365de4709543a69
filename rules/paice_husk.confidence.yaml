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
      otherwise: {confidence: 0.9215, interval: [0.914, 0.929], correct: 4440, decisions: 4818, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: adb7752f4f09}
