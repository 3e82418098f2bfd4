/**
 * In each language: `flat`; `deep`, a loop around a branch around a block around a branch; `chain`, with an else-if and
 * three joined conditions; `pick`, with two cases and a default; `rest`; and `bound`, a lambda.
 */
const script = (type) =>
  `function flat(a${type}, b${type} = 1) {
  return a + b;
}
function deep(xs) { for (const x of xs) { if (x) { try { if (x > 1) f(); } finally { g(); } } } }
function chain(a, b) { if (a && b || a) { f(); } else if (b) { g(); } else { h(); } }
function pick(a) { switch (a) { case 1: return 1; case 2: return 2; default: return 0; } }
function rest(a, ...more) { try { f(); } catch { return a ? 1 : 2; } }
const bound = (x) => x;
`;

const c = `int flat(int a, const char *b) {
  return a + *b;
}
void deep(int n) { for (;;) { if (n) { again: { if (n > 1) f(); } } } }
void chain(int a, int b) { if (a && b || a) { f(); } else if (b) { g(); } else { h(); } }
int pick(int a) { switch (a) { case 1: return 1; case 2: return 2; default: return 0; } }
static char *rest(int a, ...) { while (a) f(); return a ? 0 : 0; }
int none(void) { done: return 0; }
int declared(int a);
`;

export const SAMPLES = {
  "a.py": `def flat(a, b=1):
    """Adds."""
    return a + b
def deep(xs):
    for x in xs:
        if x:
            with x:
                if x > 1: f()
def chain(a, b):
    if a and b or a: f()
    elif b: g()
    else: h()
def pick(a):
    match a:
        case 1: return 1
        case 2: return 2
        case _: return 0
def rest(a, *more):
    try: f()
    except E: return 1 if a else 2
`,
  "a.ts": script(": number"),
  "a.tsx": `${script(": number")}export const view = <p>{1}</p>;\n`,
  "a.js": script(""),
  "a.rs": `fn flat(a: i32, mut b: &&i32) -> i32 {
    a + **b
}
fn deep(xs: &[i32]) { for x in xs { if *x > 0 { unsafe { if *x > 1 { f(); } } } } }
fn chain(a: bool, b: bool) { if a && b || a { f(); } else if b { g(); } else { h(); } }
fn pick(a: i32) -> i32 { match a { 1 => 1, 2 => 2, _ => 0 } }
impl T { fn rest(&self, /* why */ a: bool) { while a { f(); } loop { g(|| 1); } } }
fn holder() { let bound = |x| x; }
`,
  "a.go": `package a; func flat(a, b int) int {
	return a + b
}
func deep(xs []int) { for _, x := range xs { if x > 0 { select { default: if x > 1 { f() } } } } }
func chain(a bool, b bool) { if a && b || a { f() } else if b { g() } else { h() } }
func pick(a int) int { switch a { case 1: return 1; case 2: return 2; default: return 0 } }
func (t *T) rest(a bool, more ...int) { for a { f() }; if a { g() } }
func holder() { bound := func(x int) int { return x }; bound(1) }
`,
  "A.java": `abstract class A { int flat(int a, final int b) {
  return a + b;
}
void deep(int[] xs) { for (int x : xs) { if (x > 0) { try { if (x > 1) f(); } finally { g(); } } } }
void chain(boolean a, boolean b) { if (a && b || a) { f(); } else if (b) { g(); } else { h(); } }
int pick(int a) { switch (a) { case 1: return 1; case 2: return 2; default: return 0; } }
int rest(boolean a, int... more) { try { return f(); } catch (E e) { return a ? 1 : 2; } }
F bound = x -> x;
abstract int declared(int a);
}
`,
  "a.cs": `abstract class A { int flat(int a, int b = 1) {
  return a + b;
}
void deep(int[] xs) { foreach (var x in xs) { if (x > 0) { using (y) { if (x > 1) f(); } } } }
void chain(bool a, bool b) { if (a && b || a) { f(); } else if (b) { g(); } else { h(); } }
int pick(int a) { switch (a) { case 1: return 1; case 2: return 2; default: return 0; } }
int rest(bool a, params int[] more) { try { return f(); } catch (E e) { return a ? 1 : 2; } }
F bound = x => x;
public abstract int declared(int a);
}
`,
  "a.php": `<?php function flat(int $a, $b = 1) {
  return $a + $b;
}
function deep($xs) { foreach ($xs as $x) { if ($x) { try { if ($x > 1) f(); } finally { g(); } } } }
function chain($a, $b) { if ($a && $b or $a) { f(); } elseif ($b) { g(); } else { h(); } }
function pick($a) { switch ($a) { case 1: return 1; case 2: return 2; default: return 0; } }
function rest($a, ...$more) { try { f(); } catch (E $e) { return $a ? 1 : 2; } }
$bound = fn($x) => $x;
`,
  "a.rb": `def flat(a, b = 1)
  a + b
end
def deep(xs); for x in xs do if x then begin; f if x > 1; end; end; end; end
def chain(a, b); if a && b or a then f elsif b then g else h end; end
def pick(a); case a when 1 then 1 when 2 then 2 else 0 end; end
def self.rest(a, *more); more.each { |m| m }; rescue E; a ? 1 : 2; end
bound = ->(x) { x }
`,
  "a.kt": `fun flat(a: Int, b: Int = 1): Int {
    return a + b
}
fun deep(xs: List<Int>) { for (x in xs) { if (x > 0) { try { if (x > 1) f() } finally { g() } } } }
fun chain(a: Boolean, b: Boolean) { if (a && b || a) { f() } else if (b) { g() } else { h() } }
fun pick(a: Int) = when (a) { 1 -> 1; 2 -> 2; else -> 0 }
fun rest(a: Boolean, vararg more: Int) { try { f() } catch (e: E) { g() }; while (a) { f() } }
val bound = { x: Int -> x }
`,
  "a.c": c,
  "a.swift": `func flat(_ a: Int, with b: Int = 1) -> Int {
    return a + b
}
func deep(xs: [Int]) { for x in xs { if x > 0 { do { if x > 1 { f() } } } } }
func chain(a: Bool, b: Bool) { if a && b || a { f() } else if b { g() } else { h() } }
func pick(a: Int) -> Int { switch a { case 1: return 1; case 2: return 2; default: return 0 } }
func rest(a: Bool, more: Int...) -> Int { do { try f() } catch { return a ? 1 : 2 } }
let bound = { (x: Int) in x }
`,
  "a.cpp":
    `${c}auto bound = [](int&& x) { return x; };\nint& A::B::member(std::vector<int, X> v = X()) { return v; }\n`,
};
