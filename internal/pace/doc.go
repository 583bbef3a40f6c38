// Package pace is the one way to an outside service. A [Host] sends a request
// through these steps, by its own [Policy]:
//
//  1. wait for a turn from a [Pacer], which processes share through a lock file;
//  2. make the exchange, within the limits on time and size;
//  3. note a cooldown, a ban or an outage for the other callers;
//  4. hand the body to the caller's parser, and try once more if that can help.
//
// Every wait has a deadline, and says what it is for through package progress.
// A caller that was queued behind an outage gets that outage, and sends nothing.
package pace
