name: Van servicing
language: en
trigger: mon + thu, quarter to 8 in the morning
reads: vans due. fault codes. garage price
steps: 'pull due list. per van: read codes, get quote, book it in (nine hundred bucks or more, fleet mgr signs), text driver. after the last van, one summary to dispatch'
exceptions: brake fault showing -> workshop foreman takes that van over. quote page hangs -> try again
approvals: main dealer bookings, any price. fleet mgr
closing: 'all due vans have a date. driver w/o a cell number: skip the text, carry on'
never: Nothing.
