// Package policy holds every decision of the engine, as pure functions of what has
// been recorded. It starts no process and reads no clock, so its rules are tested in
// seconds, by replaying traces of real runtimes. There are three questions.
//
// Is a process warm? The time itself is poor evidence: a shared machine changes speed
// by half, and a compiler rests on calm plateaus. So [Unsettled] goes by causes, which
// are compiling and touching fresh memory, and [Relapse] watches for them while
// samples are taken.
//
// How should contenders share the machine? Short turns cancel the most noise, but
// wrong a program that pays for its work in bursts, lives in the caches or follows the
// wall clock. [Plan] looks for those in a case's first rounds, and decides once.
//
// Who needs more processes? [Next] fixes that from the spread of the first sets, and
// never from how far a ratio is from 1, which would manufacture differences.
package policy
