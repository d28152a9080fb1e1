name: Reserva do salão de festas
language: pt
trigger: é quando o morador chama a gente no chat querendo fazer festa
reads: preciso do cadastro do apartamento se tem condomínio atrasado e a agenda dos espaços né
steps: primeiro puxo o cadastro aí vejo se tá devendo aí olho a data na agenda faço a reserva e se for mais de cinquenta convidados o síndico tem que autorizar depois gero o boleto da taxa e por último aviso a portaria
exceptions: se tiver dívida eu passo pra administradora e eles que resolvem e quando o dia já tá ocupado eu peço outra data e fico esperando a pessoa responder
approvals: a área da piscina eu não reservo sozinha não só com o ok do síndico
closing: quando tá reservado e o porteiro tá sabendo ah e o boleto às vezes dá erro no banco aí é só tentar de novo
never: nunca reservar sem ter consultado os débitos e nunca contar pra um morador quem tá devendo e olha eu falei cinquenta mas a assembleia mudou agora é acima de trinta e cinco que precisa do síndico
