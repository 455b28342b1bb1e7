(for sci0 early late sci11)

(case arithmetic
  (each op (add sub mul) (note (op 7 3) (op -7 300) (op 32767 2) (op -32768 -1)))
  (note (div 7 2) (div -7 2) (div 7 -2) (div -32768 -1))
  (note (mod 7 3) (mod -7 3) (mod 7 -3) (mod -7 -3) (mod -6 3))
  (note (neg 5) (neg -32768) (neg 0)))

(case bits
  (each op (and or xor) (note (op $F0F0 $3C3C)))
  (note (bnot 0) (bnot $1234) (not 0) (not -1) (not "text"))
  (each op (shl shr) (note (op $8421 0) (op $8421 1) (op $8421 15) (op $8421 16))))

(case comparisons
  (each op (eq? ne? gt? ge? lt? le? ugt? uge? ult? ule?)
    (note (op 1 2) (op 2 2) (op 3 2) (op -1 2) (do (op 5 9) (asm (pprev) (ldi 0) (add))))))

(case pointers
  (= a "pointer")
  (= b (add a 3))
  (say b)
  (say (sub b 1))
  (say (add 1 a))
  (note (sub b a) (eq? a b) (ne? a b) (lt? a b) (ugt? a b) (eq? a 0))
  (note (gt? a 1000) (ult? a 1000) (lt? 999 a))
  (++ b)
  (say b))

(case branches
  (each value (0 1 "text") (note (if value 10 20)))
  (note (asm (ldi 0) (bt a1) (ldi 1) (bt a2) a1: (ldi 9) a2:))
  (note (asm (ldi 3) (bt.b b1) (ldi 9) b1:))
  (note (asm (ldi 0) (bnt.b c1) (ldi 9) c1:))
  (note (asm (jmp.b d2) d1: (ldi 4) (jmp d3) d2: (jmp.b d1) d3:)))

(case stack
  (asm (pushi 7) (push0) (push1) (push2) (pushi -128) (pushi 300) (dup) (pushi 99) (toss) (ldi -2)
    (push) (call note 14))
  (note (asm (ldi 6) (line 1234))))

(script 1
  (variable here 10 20 30)
  (variable greeting "hello")

  ; Leaves the values that one family of instructions works on at 10, 20 and 30.
  (procedure (onGlobals)
    (= spare 10) (= (at spare 1) 20) (= (at spare 2) 30)
    (each op (lag +ag -ag) (note (asm (op spare))))
    (each op (lagi +agi -agi) (note (asm (ldi 2) (op spare))))
    (each op (lsg +sg -sg) (note (asm (ldi 100) (op spare) (add))))
    (each op (lsgi +sgi -sgi) (note (asm (ldi 1) (op spare) (add))))
    (note (asm (ldi 4) (sag spare)) spare (asm (ldi 5) (pushi 6) (ssg spare)) spare)
    (each op (sagi ssgi) (note (asm (lsg noted) (ldi 2) (op spare)) (at spare 2))))
  (procedure (onLocals)
    (each op (lal +al -al) (note (asm (op here))))
    (each op (lali +ali -ali) (note (asm (ldi 2) (op here))))
    (each op (lsl +sl -sl) (note (asm (ldi 100) (op here) (add))))
    (each op (lsli +sli -sli) (note (asm (ldi 1) (op here) (add))))
    (note (asm (ldi 4) (sal here)) here (asm (ldi 5) (pushi 6) (ssl here)) here)
    (each op (sali ssli) (note (asm (lsg noted) (ldi 2) (op here)) (at here 2)))
    (note (at greeting -2))
    (say greeting))
  (procedure (onTemporaries &tmp t u v)
    (= t 10) (= u 20) (= v 30)
    (each op (lat +at -at) (note (asm (op t))))
    (each op (lati +ati -ati) (note (asm (ldi 2) (op t))))
    (each op (lst +st -st) (note (asm (ldi 100) (op t) (add))))
    (each op (lsti +sti -sti) (note (asm (ldi 1) (op t) (add))))
    (note (asm (ldi 4) (sat t)) t (asm (ldi 5) (pushi 6) (sst t)) t)
    (each op (sati ssti) (note (asm (lsg noted) (ldi 2) (op t)) v)))
  (procedure (onParameters p q r)
    (each op (lap +ap -ap) (note (asm (op p))))
    (each op (lapi +api -api) (note (asm (ldi 2) (op p))))
    (each op (lsp +sp -sp) (note (asm (ldi 100) (op p) (add))))
    (each op (lspi +spi -spi) (note (asm (ldi 1) (op p) (add))))
    (note (asm (ldi 4) (sap p)) p (asm (ldi 5) (pushi 6) (ssp p)) p argc)
    (each op (sapi sspi) (note (asm (lsg noted) (ldi 2) (op p)) r)))
  (procedure (addresses p &tmp t u)
    (= t $6261) (= u 0) (= here $6463) (= (at here 1) $65) (= spare $66) (= (at spare 1) $67)
    (each address (@t @here @spare @p) (say address))
    (say (asm (ldi 1) (lea $10 spare)))
    (say (asm (ldi 1) (lea $12 here)))
    (say (add @here 1))
    (say (asm (lofss "pushed") (ldi 2) (add)))))

(case globals (onGlobals))
(case locals (onLocals))
(case temporaries (onTemporaries))
(case parameters (onParameters 10 20 30))
(case addresses (addresses $68))

(procedure (sum first &tmp n total)
  (= total 0)
  (= n 0)
  (while (lt? n argc) (= total (add total (at first n))) (++ n))
  total)
(procedure (skipOne first) (sum 1000 &rest))
(procedure (kernelRest) (GetDistance 0 0 &rest))
(procedure (untidy) (asm (pushi 1) (pushi 2) (ldi 3)))
(procedure (factorial n) (if n (mul n (factorial (sub n 1))) 1))
(procedure (tiny) 5)
(procedure (near) (asm (push0) (call.b tiny 0)))

(case calls
  (note (sum) (sum 1 2 3) (skipOne) (skipOne 1) (skipOne 1 2 3) (kernelRest 3 4))
  (note 1 (untidy) 2 (factorial 7) (near)))

; The short forms reach the first bytes of a script's data, or the bytes just after the code.
(script 5
  (procedure (shortAddresses) (say (asm (lofsa.b "a"))) (say (asm (lofss.b "bc") (ldi 1) (add)))))

(case shortAddresses (shortAddresses))

(class Counter Obj (count 10 step 1 caption "none")
  (method (doit) (= count (add count step)))
  (method (total) (add count (sum &rest)))
  (method (forward) (self total: 100 &rest))
  (method (same) (asm (pushSelf) (selfID) (eq?)))
  (method (exercise)
    (each op (pToa ipToa dpToa) (note (asm (op count))))
    (each op (pTos ipTos dpTos) (note (asm (ldi 100) (op count) (add))))
    (note (asm (ldi 4) (aTop count)) count (asm (ldi 5) (pushi 6) (sTop count)) count)))
(class Doubler Counter (extra 3 step 2)
  (method (doit) (super doit:) (super doit:)))
(instance counter Counter (count 50))
(instance doubler Doubler (caption "twice")
  (method (total) (neg (super total: &rest))))

(case properties (counter exercise:) (note (counter count:) (Counter count:)))

(case sends
  (note (doubler doit:) (doubler extra:) (doubler total: 1 2) (doubler forward: 5) (doubler same:))
  (note (doubler count: 1 step: 4 doit: doit: count:))
  (note (eq? (doubler count: 9) doubler) (doubler count:))
  (say (doubler caption:))
  (say (doubler name:))
  (say (Doubler name:))
  (note (Doubler -info-:) (doubler -info-:))
  (only (sci0 early late) (note (eq? (doubler species:) Doubler) (eq? (Doubler superClass:) Counter)))
  (only (sci11)
    (note (eq? (doubler -super-:) Doubler) (eq? (doubler -propDict-:) (Doubler -propDict-:)))
    (note (Actor -classScript-:) (doubler -size-:) (Doubler -script-:) (doubler -script-:))))

(script 2
  (class Stranger Counter (step 7)
    (method (doit) (add (super doit:) (sum 1 2)))))

(case classFromAnotherScript (note (Stranger doit:) (Stranger count:)))

(procedure (recount) (= argc 1) (sum &rest))

(case counts
  (note (asm (push2) (pushi 5) (pushi 6) (call sum 4)) (recount 1 2 3)))
