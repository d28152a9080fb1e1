name: Bike workshop line
language: en
trigger: Somebody rings the workshop.
reads: This week's free stands, and the ticket for their bike.
steps: |-
  1. Ask whether it is about a new repair, a progress check or a cancellation.
  2. For a new repair, find a free stand and book the bike in.
  3. For a progress check, read them what the ticket says.
  4. For a cancellation, cancel the ticket.
  5. Text them a summary of the call.
exceptions: |-
  If no stand is free this week, I tell them to try on Monday and that is the end of it.
  If they have not got their ticket number, I ask them to find it.
  Whenever they say that a repair of ours failed on the road, the head mechanic takes the call.
approvals: I cancel a ticket only once the caller has said yes to it.
closing: The caller has their answer and the text has gone.
never: |-
  Book in more than one bike on a call.
  Quote a price before a mechanic has seen the bike.
