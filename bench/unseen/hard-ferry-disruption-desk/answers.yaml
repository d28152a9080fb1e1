name: Disrupted crossings line
language: en
trigger: A passenger phones because their crossing is cancelled or late. One booking per call.
reads: '- that they are who they say (ref + surname check)

  - the booking

  - other sailings

  - what the harbour master is saying on the radio'
steps: '1 Verify the caller

  2 Bring up the booking

  3 Look for another sailing

  4 Move them onto it - the actual move, not the 20 min hold

  5 Give a meal voucher

  6 Pay compensation, above two hundred euros the duty manager approves

  7 Text the new itinerary

  (never move anybody who hasn''t been through the verify check)'
exceptions: '- Fails the check: end it there, politely

  - Nothing sailing for two days: port office takes over

  - They don''t want a voucher: go on to the compensation

  - Child travelling alone, whenever that comes up: straight to the duty manager'
approvals: '- Moving someone into a suite: duty manager

  - Compensation on a travel agent''s booking: trade desk

  - Meal vouchers adding up to over sixty euros on the one booking: supervisor

  - Correction to 6, it''s a hundred and twenty now, two hundred was the summer figure'
closing: '- New sailing confirmed and texted

  - If the text bounces, send it again'
never: '- Compensation higher than the fare they paid (extras don''t count)

  - Compensation where the sailing shows as on time

  - Compensation by bank transfer, too many scams

  - Blaming the crew'
