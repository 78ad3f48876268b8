// Package contest decides a contest from registration to standings. It uses no clock, socket or global randomness.
//
// Make a [Contest] with [New] and give it commands such as [Contest.Enter] and [Contest.Pick]. Every command takes the
// time, as an offset from any fixed origin, and returns one of the Err values when it is not allowed at that moment.
// [Contest.Advance] runs the timers and hands over the events so far, in order; [Contest.Due] says when to call it
// next. The same [Setup] and commands always give the same events. A Contest belongs to one goroutine.
package contest
