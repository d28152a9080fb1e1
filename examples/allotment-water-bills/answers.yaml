name: Allotment water bills
language: en
trigger: On the first of every month at seven in the morning.
reads: The list of plots that have a tenant, and each plot's water meter.
steps: |-
  I list the plots that have a tenant. For each plot I read its meter and then send the tenant a bill.
  At the end I post the totals on the committee's board.
exceptions: |-
  A meter that has not moved means there is nothing to bill for that plot.
  A meter that gives no reading goes to the site warden.
approvals: The treasurer sees any bill for more than 20,000 litres before it goes.
closing: Every plot has been dealt with and the totals are posted.
never: |-
  Bill one plot twice in a month.
  Shut off anybody's water.
