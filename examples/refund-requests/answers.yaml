name: Refund requests
language: en
trigger: Monday to Friday at half past eight, before the shop opens.
reads: The requests waiting in the queue, the order behind each one, and the returns page of our handbook.
steps: |-
  I fetch the waiting requests. Then, for each request:
  1. Find the order.
  2. Compare it with the returns page of the handbook.
  3. Pay the refund.
  4. Email the customer to say what we paid.
  5. Close the request.
exceptions: |-
  When no order has that number, I email the customer for their receipt and leave the request there.
  When the handbook does not cover the case, it goes to the shop manager.
  When the payment does not go through, I try it again.
approvals: A refund above 250 needs the shop manager. So does any refund once we have paid out more than 1,500 that day.
closing: Each request in the queue is either closed or with somebody.
never: |-
  Pay a second refund on one order.
  Pay back more than the order's total.
  Delete a customer's record.
  Promise a date for the money to arrive.
