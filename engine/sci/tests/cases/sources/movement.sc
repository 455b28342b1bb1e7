(for old sci0 early late sci11)

(variable wall 0)

(instance walker Actor ()
  (only (sci0 early) (method (canBeHere) (lt? x wall)))
  (only (late sci11) (method (cantBeHere) (ge? x wall)))
  (method (isBlocked) (and signal $400)))
(instance motion Motion () (method (moveDone) (note 999)))

(procedure (aim toX toY)
  (walker x: 100 y: 100 signal: 0)
  (motion client: walker x: toX y: toY b-moveCnt: 0)
  (InitBresen motion))

(procedure (walk count)
  (while count
    (DoBresen motion)
    (note (walker x:) (walker y:))
    (= count (sub count 1))))

(procedure (noteLine)
  (each selector (dx: dy: b-i1: b-i2: b-di: b-xAxis: b-incr:) (note (motion selector))))

(case lines
  (= wall 1000)
  (each x (200 90 100) (each y (130 20 100) (aim x y) (noteLine)))
  (aim 200 180)
  (InitBresen motion 2)
  (noteLine))

(case walks
  (aim 112 105) (walk 5)
  (aim 96 91) (walk 5))

(case slowWalk
  (walker moveSpeed: 2)
  (aim 120 100)
  (walk 7)
  (walker moveSpeed: 0))

(case refusal
  (= wall 105)
  (aim 130 108)
  (walk 3)
  (note (walker signal:) (motion b-di:) (motion xLast:))
  (= wall 1000)
  (walk 1)
  (note (walker signal:)))

(case jumps
  (each x (60 -20 0) (each y (0 -50 25) (SetJump walker x y 3) (note (walker xStep:) (walker yStep:))))
  (walker xStep: 3 yStep: 2))

(only (sci0)
  (class Avoider Obj (client 0 heading -1))
  (instance avoider Avoider ())
  (instance turner Obj () (method (doit angle) (note angle)))
  (case avoiding
    (aim 130 100)
    (walker mover: motion heading: 90)
    (avoider client: walker)
    (note (DoAvoider avoider) (walker x:))
    (= wall 104)
    (avoider heading: 45)
    (note (DoAvoider avoider) (walker x:) (walker y:))
    (= wall 1000)
    (walker signal: 0 loop: 3)
    (note (DoAvoider avoider) (avoider heading:) (walker loop:))
    (avoider heading: -45)
    (walker looper: turner)
    (DoAvoider avoider)))
