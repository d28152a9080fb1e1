name: Morning watering
language: en
trigger: every day at six in the morning before the sun gets on the tunnels
reads: how dry the compost is from the probes and the forecast and um whats left in the rain tank and how the leaves look which you only get by walking round
steps: so read the probes then get the forecast then work out how long it needs then start the watering and write it in the log oh wait before working it out i check the tank level and if its all wet enough already when i read them then theres nothing to do and im finished
exceptions: a valve sticks now and then and that goes to maintenance its theirs from there and if the forecast wont load i just assume its dry and keep going
approvals: using mains water costs us so the head grower has to say yes to that and the same for any run over three quarters of an hour
closing: when its watered and logged and actually i told you six but make that half five and not sundays the weekend lad does sundays by hand
never: never water the cactus house from the system and never more than two hours in one go doesnt matter who says so
