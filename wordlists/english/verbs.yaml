# Verbs, by what they do with a subject or an object "it".
version: 1

COGV:
  description: More verbs of thinking, saying, showing and deciding, whose passive takes a clause.
  source: ruleit
  add: [accept, acknowledge, add, admit, advise, advocate, affirm, agree, allege, announce, appreciate, argue,
    arrange, ascertain, assert, bear in mind, calculate, claim, concede, conclude, confess, confirm, conjecture,
    consider, contend, debate, decide, declare, decree, deduce, deem, demonstrate, deny, determine, disclose,
    discover, dispute, document, emphasise, emphasize, envisage, envision, establish, estimate, exclude,
    explain, fear, feel, find, forecast, foresee, forget, grant, guarantee, guess, hint, hold, hope,
    hypothesise, hypothesize, imagine, imply, indicate, infer, intend, judge, keep in mind, learn, maintain,
    mention, note, notice, object, observe, ordain, order, own, perceive, plan, point out, posit, postulate,
    predict, presume, project, pronounce, propose, prove, realise, realize, reason, recall, reckon, recognise,
    recognize, record, regret, remark, remember, report, request, require, resolve, reveal, rule, rule out,
    rumor, rumour, say, see, settle, show, specify, speculate, state, stipulate, stress, suggest, suppose,
    surmise, suspect, theorise, theorize, urge, verify, vote, whisper, write]

PLAIN_WV:
  description: Weather verbs that hardly take any other subject.
  source: ruleit
  inflect: verb
  words: [drizzle, hail, mizzle, rain, sleet, snow, thunder]

COPULA:
  description: Verbs that link a subject to a predicate.
  source: ruleit
  inflect: verb
  words: [appear, be, become, feel, get, grow, look, prove, remain, seem, sound, stay, turn out]

RAISING:
  description: Verbs whose subject belongs to the verb after them.
  source: ruleit
  inflect: verb
  words: [appear, begin, cease, come on, continue, happen, have, keep, need, prove, seem, start, stop, tend,
    threaten, turn out, use]

SEEMING:
  description: Verbs that report how things stand, with "as if" or "like".
  source: ruleit
  inflect: verb
  words: [appear, feel, look, seem, sound]

OUTCOME_VERB:
  description: Verbs that bring in a clause with no subject of their own.
  source: ruleit
  inflect: verb
  words: [appear, chance, come about, come out, come to light, come to pass, emerge, follow, go without saying,
    happen, seem, stand to reason, transpire, turn out]

REACTION_VERB:
  description: Verbs for what a fact or an action does to someone.
  source: ruleit
  inflect: verb
  words: [amaze, amuse, anger, annoy, appal, astonish, astound, baffle, behoove, behove, boggle, bother, break,
    bug, comfort, concern, dawn on, delight, depress, disappoint, disgust, distress, disturb, embarrass, enrage,
    exasperate, excite, frighten, frustrate, gall, grieve, hurt, infuriate, interest, irk, irritate, kill,
    occur to, offend, pain, please, puzzle, sadden, scare, shock, sicken, startle, strike, suit, surprise,
    terrify, thrill, trouble, upset, vex, worry]

PAYOFF_VERB:
  description: Verbs that judge an action, with no object.
  source: ruleit
  inflect: verb
  words: [help, hurt, make good sense, make little sense, make more sense, make no sense, make perfect sense,
    make sense, matter, pay, suck, suffice]

JUDGING:
  description: Verbs that take "it", a predicate, and then the clause that "it" stands for.
  source: ruleit
  inflect: verb
  words: [believe, consider, count, deem, esteem, feel, find, judge, make, render, think]

ATTITUDE_VERB:
  description: Verbs that take "it" and then a clause with "when" or "if".
  source: ruleit
  inflect: verb
  words: [appreciate, dislike, enjoy, hate, like, love, prefer, resent]

AGENT_VERB:
  description: Verbs that need a subject that can act, as an organisation does.
  source: ruleit
  inflect: verb
  words: [acknowledge, agree, aim, announce, argue, ask, attempt, believe, claim, decide, declare, deny,
    estimate, expect, hope, insist, intend, offer, plan, promise, propose, recommend, refuse, report, say, seek,
    think, try, vote, want, warn]

THING_VERB:
  description: Verbs whose subject is nearly always a thing.
  source: ruleit
  inflect: verb
  words: [accept, achieve, act, add, affect, allow, apply, arise, arrive, attract, avoid, bear, begin, belong,
    bind, boast, burn, carry, cause, change, close, combine, compare, comprise, connect, consist, constitute,
    contain, continue, contribute, control, convert, cover, create, define, deliver, demonstrate, depict,
    derive, describe, deserve, determine, develop, die, differ, disappear, display, draw, drop, eat, employ,
    enable, encode, encourage, end, ensure, enter, exist, expand, explain, express, extend, face, fail, fall,
    feature, fill, fit, fly, focus, form, function, generate, give, govern, handle, have got, hold, house,
    identify, illustrate, implement, improve, include, incorporate, increase, indicate, induce, inhibit,
    interact, introduce, involve, lack, land, last, lead, let, lie, link, list, live, lose, maintain, measure,
    meet, melt, move, need, occupy, open, operate, originate, own, pass, perform, permit, play, possess,
    present, prevent, produce, promote, protect, provide, publish, put, raise, reach, read, receive, reduce,
    refer, reflect, regulate, relate, release, rely, remind, remove, replace, represent, resemble, rest, result,
    return, reveal, rise, run, save, sell, send, serve, set, share, ship, sit, sleep, smell, specify, spread,
    stand, store, suffer, supply, support, survive, taste, teach, tell, throw, touch, travel, treat, undergo,
    vanish, vary, walk, wear, weigh, win, work, yield]

TRANSITIVE:
  description: Verbs that nearly always have an object, so that one without is missing it.
  source: ruleit
  inflect: verb
  words: [absorb, access, achieve, activate, adjust, administer, analyse, analyze, apply, arrange, assemble,
    attach, avoid, beat, book, break, build, buy, carry, catch, chew, clean, climb, compile, compute, configure,
    control, cook, copy, customise, customize, cut, damage, debug, decipher, define, deploy, describe, destroy,
    detect, diagnose, digest, dislike, do, download, drink, eat, edit, enforce, enjoy, evaluate, extend,
    extract, fake, fill, find, fix, fold, follow, get, grasp, handle, hang, hold, identify, ignore, imitate,
    implement, insert, install, integrate, interpret, keep, kill, lift, like, load, locate, lock, love,
    maintain, make, manage, manufacture, master, measure, memorise, memorize, miss, modify, mount, navigate,
    obtain, offend, open, operate, overlook, pack, paint, peel, please, prepare, print, produce, program,
    pronounce, prove, push, quantify, reach, read, recognise, recognize, recycle, refute, remove, repair,
    replace, reproduce, resist, retrieve, ride, scratch, see, sell, set up, sew, shut, solve, spot, steer,
    store, swallow, swap, take, tame, test, throw, trace, transport, treat, tune, type, understand, unlock,
    update, upgrade, upload, use, verify, view, wash, watch, wear, wipe]

IDIOM_VERB:
  description: Verbs that are hardly used except with an empty "it", as in "wing it".
  source: ruleit
  inflect: verb
  words: [brazen, hightail, hoof, hotfoot, leg, lord, rough, slum, tough, wing]

MAKE:
  description: The forms of "make".
  source: ruleit
  inflect: verb
  words: [make]

TAKE:
  description: The forms of "take".
  source: ruleit
  inflect: verb
  words: [take]

COSTING:
  description: Verbs for what an action takes.
  source: ruleit
  inflect: verb
  words: [cost, take]

CLAUSAL_OBJECT_VERB:
  description: Verbs whose object "it" usually sums up what was just said.
  source: ruleit
  inflect: verb
  words: [admit, believe, confess, deny, discuss, doubt, explain, know, mean, mention, prove, regret, say]
