; What every game of cases begins with: the classes that the kernel knows, and the loop that runs
; one case, shows that it has ended and waits for F9.

(array library 97)  ; globals that interpreters give a meaning
(array spare 3)     ; within reach of the short forms
(variable finished 0)
(variable noted 0)
(array notes 400)
(each name (a b c d i j) (variable name 0))
(array buffer 100)
(array other 100)

(script 999
  (class Obj - ()
    (method (new) (Clone self))
    (method (newList) (NewList)))
  (class Game Obj ((only (early late sci11) printLang 1 subtitleLang 0 parseLang 1)))
  (class Event Obj (type 0 message 0 modifiers 0 y 0 x 0 claimed 0))
  (class List Obj (elements 0 size 0))
  (class Actor Obj
    (x 0 y 0 z 0 view 1 loop 0 cel 0 priority 0 signal 0 underBits 0 heading 0
     nsTop 0 nsLeft 0 nsBottom 0 nsRight 0 lsTop 0 lsLeft 0 lsBottom 0 lsRight 0
     brTop 0 brLeft 0 brBottom 0 brRight 0 illegalBits $8000
     xStep 3 yStep 2 moveSpeed 0 mover 0 looper 0
     (only (early late sci11) palette 0)
     (only (sci11) scaleSignal 0 scaleX 128 scaleY 128 maxScale 128))
    (method (doit))
    (method (delete))
    (only (sci0 early) (method (canBeHere) 1))
    (only (late sci11) (method (cantBeHere) 0)))
  ; An interpreter reads its own features from what the methods of the next three call.
  (class Motion Obj
    (client 0 x 0 y 0 dx 0 dy 0 b-moveCnt 0 b-i1 0 b-i2 0 b-di 0 b-xAxis 0 b-incr 0 xLast 0 yLast 0)
    (method (doit) (only (late sci11) (Abs 0)) (DoBresen self))
    (method (moveDone)))
  (class Sound Obj
    (number 1 loop 1 priority 0 handle 0 signal 0
     (only (sci0) state 0)
     (only (early late sci11) nodePtr 0 vol 127 flags 0 dataInc 0 min 0 sec 0 frame 0))
    (method (play)
      (only (sci0) (DoSound 1 self))
      (only (early) (asm (push2) (pushi 7) (pushSelf) (callk $2D 4)))
      (only (late sci11) (DoSound 8 self))))
  (class Rm Obj (number 0 vanishingY 0)
    (method (overlay picture) (DrawPic picture 100 0 0))))

(instance Cases Game ()
  (method (play) (DrawPic 0 100) (Animate 0) (run))
  (method (replay) (note (GameIsRestarting)) (finish) (run))
  (method (wordFail word line) (say word) (say line))
  (method (syntaxFail word line) (say line) 7))

(instance event Event ())

(procedure (run) (while 1 (runCase finished) (finish)))

(procedure (finish)
  (pause 3)
  (++ finished)
  (event message: 0)
  (while (ne? (event message:) $4300) (GetEvent 4 event) (Wait 1))
  (pause 3)
  (while (GetEvent $7FFF event))
  (= noted 0))

(procedure (pause ticks) (Wait 0) (Wait ticks))

; Makes its arguments results of the case.
(procedure (note values &tmp n)
  (= n 0)
  (while (lt? n argc) (= (at notes noted) (at values n)) (++ noted) (++ n)))

; Makes a string a result.
(procedure (say text &tmp n)
  (note $7ABC)
  (= n 0)
  (while (StrAt text n) (note (StrAt text n)) (++ n))
  (note 0))

(procedure (noteWords address count &tmp n)
  (= n 0)
  (while (lt? n (shl count 1))
    (note (or (StrAt address n) (shl (StrAt address (add n 1)) 8)))
    (= n (add n 2))))

; Makes checksums of the priority and control maps results.
(procedure (noteMaps &tmp x y sum)
  (each map (2 4)
    (= sum 0)
    (= y 0)
    (while (lt? y 190)
      (= x 0)
      (while (lt? x 320)
        (= sum (add (mul sum 31) (OnControl map x y (add x 10) (add y 5))))
        (= x (add x 10)))
      (= y (add y 5)))
    (note sum)))

(procedure (within value low high) (and (ge? value low) (le? value high)))

(procedure (room picture) (DrawPic picture 100) (Animate 0))

(procedure (listOf values &tmp list n)
  (= list (NewList))
  (= n 0)
  (while (lt? n argc) (AddToEnd list (NewNode (at values n) (at values n))) (++ n))
  list)

; SCI1.1 takes a second rectangle, which may be empty.
(procedure (window top left bottom right title style priority pen back)
  (NewWindow top left bottom right (only (sci11) 0 0 0 0) title style priority pen back))
