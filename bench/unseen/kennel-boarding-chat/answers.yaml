name: Boarding enquiries
language: en
trigger: It begins when an owner starts chatting to us on the website about leaving their dog with us.
reads: I need the dog's record, its vaccination history and which runs are empty on those dates. If the owner mentions at any stage that the dog has bitten someone, the whole conversation goes to the kennel manager.
steps: First I find the dog on our books, and then I go over its jabs. After that I see if there is a run free, and I reserve the stay, although anything longer than three weeks has to be agreed by the kennel manager. Finally I send the link for the deposit. I should have said that before reserving I talk them through the feeding arrangements, which is only a chat and isn't recorded anywhere.
exceptions: Quite often the kennel cough jab is out of date, in which case I ask for the new certificate and wait for it. When we are full, I put them on the waiting list and leave it there.
approvals: I can knock up to ten per cent off for regulars, but beyond that it is for the proprietor to say.
closing: The stay is in the diary and they have their deposit link.
never: 'A stay must never be reserved without the vaccinations having been looked at, and we never run down other kennels. One more thing that goes wrong, now I think of it: sometimes the link fails to send, and then I simply have another go.'
