;; Paints a red screen sixty times a second, by its own clock. Memory has a byte for each key, and then the pixels.
(module
  (import "env" "now" (func $now (result f64)))
  (import "env" "present" (func $present (param i32)))
  (import "env" "setMainLoop" (func $setMainLoop (param i32)))
  (memory (export "memory") 1)
  (table (export "table") 1 funcref)
  (elem (i32.const 0) $loop)
  (global $due (mut f64) (f64.const 0))

  (func $loop (local $at i32)
    (if (f64.lt (call $now) (global.get $due)) (then (return)))
    (global.set $due (f64.add (call $now) (f64.const 16)))
    (loop $paint
      (i32.store offset=256 (local.get $at) (i32.const 0xff0000ff))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br_if $paint (i32.lt_u (local.get $at) (i32.const 768))))
    (call $present (i32.const 256)))

  (func (export "key") (param $code i32) (param $down i32)
    (i32.store8 (local.get $code) (local.get $down)))
  (func (export "isDown") (param $code i32) (result i32)
    (i32.load8_u (local.get $code)))
  (func (export "main")
    (call $setMainLoop (i32.const 0))))
